// Starts the tour, at the lesson that the address names or else at the list of lessons.
import '../styles/base.css';
import { render } from 'preact';
import { Contents } from './contents';
import { LessonPage } from './lesson-page';
import { lessons } from './lessons';
import { address, Frame } from './page/frame';
import { keepOffline } from './page/offline';
import { openProgress } from './progress';
import './tour.css';

const store = openProgress();
keepOffline();

function Tour() {
  const lesson = lessons.find(({ name }) => name === address.value);
  return (
    <Frame page="Tour" title={lesson?.title ?? 'A tour of TableGen'}>
      {lesson ? (
        <LessonPage key={lesson.name} lesson={lesson} store={store} />
      ) : (
        <Contents store={store} address={address.value} />
      )}
    </Frame>
  );
}

render(<Tour />, document.getElementById('app') ?? document.body);
